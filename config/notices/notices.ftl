<#-- The notice of a jar or an archive. It stops the build at a library whose terms it does not know how to pass on. -->
<#-- These libraries are under BSD-3-Clause, and their jars lack the copyright line that it asks for. -->
<#assign copyrights = {
  "com.google.protobuf": "Copyright 2008 Google Inc. All rights reserved.",
  "com.google.re2j": "Copyright (c) 2020 The Go Authors. All rights reserved.",
  "org.antlr": "Copyright (c) 2012-2017 The ANTLR Project. All rights reserved.",
  "org.threeten": "Copyright (c) 2007-present, Stephen Colebourne & Michael Nascimento Santos. All rights reserved."
}>
<#-- These are never shaded, and carry their own terms in META-INF. -->
<#assign selfDescribing = ["org.bouncycastle", "org.slf4j"]>
<#assign hasBsd = false>
kubesim bundles these libraries.

<#list dependencyMap as entry>
  <#assign library = entry.key terms = entry.value?join(" or ")>
${library.groupId}:${library.artifactId}:${library.version}
  <#if copyrights[library.groupId]??>
    <#assign hasBsd = true>
    ${copyrights[library.groupId]}
    BSD-3-Clause, below
  <#elseif terms?contains("Apache")>
    Apache-2.0, below
  <#elseif selfDescribing?seq_contains(library.groupId)>
    ${terms}, in its jar
  <#else>
    <#stop "add the terms of ${library.groupId}:${library.artifactId} (${terms}) to config/notices">
  </#if>
</#list>
<#if hasBsd>

BSD-3-Clause
============

<#include "BSD-3-Clause.txt" parse=false>
</#if>

Apache-2.0
==========
<#include "Apache-2.0.txt" parse=false>
