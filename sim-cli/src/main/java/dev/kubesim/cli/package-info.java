/** The {@code kubesim} command. Its flags, exit statuses and JSON are the interface; these classes are not. */
@NullMarked
package dev.kubesim.cli;

import org.jspecify.annotations.NullMarked;
