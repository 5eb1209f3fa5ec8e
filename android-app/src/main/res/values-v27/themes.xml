<?xml version="1.0" encoding="utf-8"?>
<resources>
  <style name="Parley" parent="Common">
    <item name="android:navigationBarColor">@color/surface</item>
    <item name="android:windowLightNavigationBar">@bool/light</item>
  </style>
</resources>
