/** What a JVM process reaches besides fabric8's transport: sockets, fakes and services. */
@NullMarked
package dev.kubesim.engine.internal.service;

import org.jspecify.annotations.NullMarked;
