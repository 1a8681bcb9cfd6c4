/** A file system in memory for each process, laid over the real one, which is only ever read. */
@NullMarked
package dev.kubesim.agent.internal.files;

import org.jspecify.annotations.NullMarked;
