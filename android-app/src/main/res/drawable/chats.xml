<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp" android:height="24dp" android:viewportWidth="24" android:viewportHeight="24">
  <path android:strokeColor="#fff" android:strokeWidth="2" android:strokeLineCap="round" android:strokeLineJoin="round"
      android:pathData="M6,4h12a2,2 0,0 1,2 2v9a2,2 0,0 1,-2 2H9l-5,4V6a2,2 0,0 1,2 -2zM8,9h8M8,12.5h5"/>
</vector>
