<?xml version="1.0" encoding="utf-8"?>
<resources>
  <!-- Only what the system shows. The app's own sentences are app-support's words.properties. -->
  <string name="app">Parley</string>
  <string name="join">Join a meeting</string>
</resources>
