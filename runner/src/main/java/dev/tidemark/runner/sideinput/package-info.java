/** Side inputs: their contents by window, and the rule that rows wait for them by. */
@NullMarked
package dev.tidemark.runner.sideinput;

import org.jspecify.annotations.NullMarked;
