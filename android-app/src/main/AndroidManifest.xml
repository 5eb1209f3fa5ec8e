<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.parley.android">
  <uses-permission android:name="android.permission.INTERNET"/>
  <!-- A job that waits for the network needs the first, and one that outlives a restart the second. -->
  <uses-permission android:name="android.permission.ACCESS_NETWORK_STATE"/>
  <uses-permission android:name="android.permission.RECEIVE_BOOT_COMPLETED"/>
  <!-- The user is asked for these, and may refuse. -->
  <uses-permission android:name="android.permission.POST_NOTIFICATIONS"/>
  <uses-permission android:name="android.permission.READ_CALENDAR"/>
  <uses-permission android:name="android.permission.REQUEST_IGNORE_BATTERY_OPTIMIZATIONS"/>

  <application
      android:name=".internal.ParleyApplication"
      android:allowBackup="false"
      android:dataExtractionRules="@xml/no_transfer"
      android:icon="@mipmap/launcher"
      android:label="@string/app"
      android:largeHeap="true"
      android:localeConfig="@xml/languages"
      android:supportsRtl="true"
      android:theme="@style/Parley">
    <activity android:name=".internal.HomeActivity" android:exported="true" android:windowSoftInputMode="adjustResize">
      <intent-filter>
        <action android:name="android.intent.action.MAIN"/>
        <category android:name="android.intent.category.LAUNCHER"/>
      </intent-filter>
    </activity>

    <activity android:name=".internal.LinkActivity" android:exported="true" android:windowSoftInputMode="adjustResize">
      <intent-filter>
        <action android:name="android.intent.action.VIEW"/>
        <category android:name="android.intent.category.DEFAULT"/>
        <category android:name="android.intent.category.BROWSABLE"/>
        <data android:scheme="parley"/>
      </intent-filter>
      <intent-filter android:label="@string/join">
        <action android:name="android.intent.action.SEND"/>
        <category android:name="android.intent.category.DEFAULT"/>
        <data android:mimeType="text/plain"/>
      </intent-filter>
    </activity>

    <activity android:name=".internal.PageActivity" android:exported="false" android:windowSoftInputMode="adjustResize"/>

    <service android:name=".internal.TurnService" android:exported="false" android:permission="android.permission.BIND_JOB_SERVICE"/>
  </application>
</manifest>
