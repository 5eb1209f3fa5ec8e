lib/parley.jar contains the libraries below, unchanged. The folders beside this file hold the licences and notices that they
ship with.

jna-gmp brings a build of GMP (https://gmplib.org), which is under the GNU Lesser General Public License, version 3
(https://www.gnu.org/licenses/lgpl-3.0.html). It is loaded at run time: -Djna.library.path=FOLDER takes another build, and
-Dparley.gmp=false does without.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.groupId}:${library.artifactId} ${library.version}
<#list library.licenses as licence>
    ${licence.name}<#if licence.url??>, ${licence.url}</#if>
</#list>
</#list>

The browser app also holds TeaVM's class library and loader (Apache-2.0, with ThreeTen under BSD-3-Clause, and Unicode's data under
its own licence), htm (Apache-2.0) and Preact (MIT).
