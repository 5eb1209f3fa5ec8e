<?xml version="1.0" encoding="utf-8"?>
<resources>
  <color name="surface">#16181d</color>
  <color name="card">#23272f</color>
  <color name="line">#7f8899</color>
  <color name="text">#e4e7ee</color>
  <color name="muted">#aab2c2</color>
  <color name="accent">#a4c0fb</color>
  <color name="on_accent">#0b2659</color>
  <color name="tonal">#2e3d5e</color>
  <color name="error">#ff9d94</color>
  <color name="good">#7fd6a0</color>
  <color name="good_tint">#1f382b</color>
  <color name="if_need_be">#735c14</color>
  <color name="no">#535b6c</color>
  <color name="warning_tint">#3d3420</color>
  <color name="ripple">#44aab2c2</color>
  <bool name="light">false</bool>
</resources>
