<?xml version="1.0" encoding="utf-8"?>
<resources>
  <color name="surface">#ffffff</color>
  <color name="card">#f3f5f9</color>
  <color name="line">#7b8598</color>
  <color name="text">#1d2433</color>
  <color name="muted">#555f72</color>
  <color name="accent">#2456c2</color>
  <color name="on_accent">#ffffff</color>
  <color name="tonal">#dde7fb</color>
  <color name="error">#b3261e</color>
  <color name="good">#17703c</color>
  <color name="good_tint">#e5f5eb</color>
  <color name="warning_tint">#fdf3dc</color>
  <color name="if_need_be">#f7d774</color>
  <color name="no">#c2c9d6</color>
  <color name="ripple">#33808ca3</color>
  <color name="brand">#2b62d9</color>
  <bool name="light">true</bool>
</resources>
