<?xml version="1.0" encoding="utf-8"?>
<resources>
  <style name="Platform" parent="android:Theme.Material.Light.NoActionBar"/>
  
  <style name="PlatformDialog" parent="android:Theme.Material.Light.Dialog.Alert"/>
  
  <style name="Common" parent="Platform">
    <item name="android:colorAccent">@color/accent</item>
    <item name="android:colorBackground">@color/surface</item>
    <item name="android:colorControlHighlight">@color/ripple</item>
    <item name="android:windowBackground">@color/surface</item>
    <item name="android:statusBarColor">@color/surface</item>
    <item name="android:windowLightStatusBar">@bool/light</item>
    <item name="android:alertDialogTheme">@style/Question</item>
  </style>
  
  <style name="Parley" parent="Common"/>
  
  <style name="Question" parent="PlatformDialog">
    <item name="android:colorAccent">@color/accent</item>
    <item name="android:windowBackground">@drawable/dialog</item>
    <item name="android:textAllCaps">false</item>
  </style>
</resources>
