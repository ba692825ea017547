/**
 * Windows: assigning them, and grouping and combining rows in them.
 *
 * <p>A row goes from a lane's {@code Partials} or {@code RowInlet} to the {@code KeyGroup} that
 * owns its key. There a {@code Layout} finds its {@code Cell}, and {@code Panes} decides what comes
 * out.
 */
@NullMarked
package dev.tidemark.runner.window;

import org.jspecify.annotations.NullMarked;
