<?xml version="1.0" encoding="utf-8"?>
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="24dp" android:height="24dp" android:viewportWidth="24" android:viewportHeight="24">
  <path android:strokeColor="#fff" android:strokeWidth="2" android:strokeLineCap="round" android:strokeLineJoin="round"
      android:pathData="M4,7h8M18,7h2M15,4.5a2.5,2.5 0,1 0,0.01 0zM4,17h2M12,17h8M9,14.5a2.5,2.5 0,1 0,0.01 0z"/>
</vector>
