/**
 * The Maven plugin. It runs on Maven's own Java, builds the project, and starts the {@code kubesim} command on a JDK
 * 25 with a description of the module.
 *
 * <pre>{@code
 * mvn dev.kubesim:kubesim-maven-plugin:VERSION:run -Dkubesim.scenarios=src/test/scenarios
 * }</pre>
 */
@NullMarked
package dev.kubesim.maven;

import org.jspecify.annotations.NullMarked;
