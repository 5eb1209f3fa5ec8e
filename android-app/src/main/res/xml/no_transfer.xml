<?xml version="1.0" encoding="utf-8"?>
<!-- The vault's key never leaves this phone's keystore, so a copy of the vault would be of no use. -->
<data-extraction-rules>
  <cloud-backup>
    <exclude domain="root"/>
  </cloud-backup>
  <device-transfer>
    <exclude domain="root"/>
  </device-transfer>
</data-extraction-rules>
