<?xml version="1.0" encoding="UTF-8"?>
<!-- The steps that make an APK of a jar. pom.xml calls them, and hands over its properties. -->
<project name="apk" xmlns:if="ant:if" xmlns:unless="ant:unless">
  <property environment="env"/>
  <property name="out" location="${project.build.directory}"/>
  <property name="platform" location="${org.robolectric:android-all:jar}"/>
  <property name="minSdk" value="26"/>

  <target name="resources" description="Links the manifest and src/main/res, and writes R.java.">
    <unzip src="${android.tools}/aapt2.jar" dest="${android.tools}" overwrite="false"/>
    <chmod file="${android.tools}/aapt2" perm="u+x"/>
    <exec executable="${android.tools}/aapt2" failonerror="true">
      <arg line="compile --dir src/main/res -o '${out}/compiled.zip'"/>
    </exec>
    <exec executable="${android.tools}/aapt2" failonerror="true">
      <arg line="link '${out}/compiled.zip' -I '${platform}' --manifest src/main/AndroidManifest.xml"/>
      <arg line="--min-sdk-version ${minSdk} --target-sdk-version 35"/>
      <arg line="--version-code ${android.versionCode} --version-name ${project.version}"/>
      <arg line="--custom-package org.parley.android.internal --java '${out}/generated-sources/resources'"/>
      <arg line="-o '${out}/resources.apk'"/>
    </exec>
  </target>

  <target name="robolectric" description="Puts the classes of two AARs, which Maven cannot read, among the tests'.">
    <unzip src="${androidx.test:monitor:aar}" dest="${android.tools}/monitor"/>
    <unzip src="${androidx.test.espresso:espresso-idling-resource:aar}" dest="${android.tools}/idling"/>
    <unzip dest="${out}/test-classes">
      <fileset dir="${android.tools}" includes="*/classes.jar"/>
    </unzip>
  </target>

  <target name="apk" depends="dex, debug-key" description="Packs, aligns and signs target/parley.apk.">
    <copy file="${out}/resources.apk" tofile="${out}/unaligned.apk" overwrite="true"/>
    <!-- Android refuses an APK whose resource table is compressed. -->
    <zip destfile="${out}/unaligned.apk" update="true" keepcompression="true" filesonly="true">
      <fileset dir="${out}/dex"/>
      <zipfileset src="${out}/everything.jar" excludes="**/*.class META-INF/MANIFEST.MF"/>
    </zip>
    <exec executable="zipalign" failonerror="true">
      <arg line="-f 4 '${out}/unaligned.apk' '${out}/unsigned.apk'"/>
    </exec>
    <exec executable="apksigner" failonerror="true">
      <arg line="sign --v4-signing-enabled false --out '${out}/parley.apk'"/>
      <arg unless:set="env.PARLEY_KEYSTORE" line="--ks '${debugKey}' --ks-pass pass:android"/>
      <arg if:set="env.PARLEY_KEYSTORE" line="--ks '${env.PARLEY_KEYSTORE}' --ks-pass env:PARLEY_KEYSTORE_PASSWORD"/>
      <arg if:set="env.PARLEY_KEY_ALIAS" line="--ks-key-alias '${env.PARLEY_KEY_ALIAS}'"/>
      <arg value="${out}/unsigned.apk"/>
    </exec>
  </target>

  <target name="dex">
    <delete dir="${out}/dex"/>
    <mkdir dir="${out}/dex"/>
    <java classname="com.android.tools.r8.D8" classpath="${android.tools}/r8.jar" fork="true" failonerror="true">
      <jvmarg line="-Xmx2g -XX:+UseParallelGC -XX:TieredStopAtLevel=1"/>
      <arg line="--release --min-api ${minSdk} --lib '${java.home}' --lib '${platform}'"/>
      <arg line="--output '${out}/dex' '${out}/everything.jar'"/>
    </java>
  </target>

  <!-- The Android SDK's own place and public password. It outlives mvn clean, so the next build installs as an update. -->
  <target name="debug-key" unless="env.PARLEY_KEYSTORE">
    <property name="debugKey" location="${user.home}/.android/debug.keystore"/>
    <available file="${debugKey}" property="hasDebugKey"/>
    <mkdir dir="${user.home}/.android"/>
    <exec unless:set="hasDebugKey" executable="${java.home}/bin/keytool" failonerror="true">
      <arg line="-genkeypair -keystore '${debugKey}' -storepass android -alias androiddebugkey"/>
      <arg line="-keyalg RSA -keysize 3072 -validity 10950 -dname 'CN=Android Debug'"/>
    </exec>
  </target>
</project>
