/** Copies a Site's title into a ConfigMap. The two operators differ in what they do after a conflict. */
@NullMarked
package dev.kubesim.samples.site;

import org.jspecify.annotations.NullMarked;
