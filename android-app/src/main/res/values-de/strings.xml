<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="join">Einem Treffen beitreten</string>
</resources>
