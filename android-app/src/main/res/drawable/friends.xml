<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp" android:height="24dp" android:viewportWidth="24" android:viewportHeight="24">
  <path android:strokeColor="#fff" android:strokeWidth="2" android:strokeLineCap="round" android:strokeLineJoin="round"
      android:pathData="M9,5a3.2,3.2 0,1 0,0.01 0zM2.5,20c0,-7 13,-7 13,0M15.5,5.3a3.2,3.2 0,0 1,0 5.9M18,15c2,0.8 3.5,2.4 3.5,5"/>
</vector>
