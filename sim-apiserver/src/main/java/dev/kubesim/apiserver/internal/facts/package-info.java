/** What a real server says of its built-in kinds. {@code tools/generate_facts.py} writes the files. */
@NullMarked
package dev.kubesim.apiserver.internal.facts;

import org.jspecify.annotations.NullMarked;
