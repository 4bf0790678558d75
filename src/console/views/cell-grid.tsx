import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { GridCell, ViewContent } from "../../protocol/views.ts";
import { sanitizeColor } from "./icons.tsx";
import { getMarkClass, MarkBadge } from "./parts.tsx";

/** A sheet, below a formula bar that shows the selected cell. */
export function CellGrid({ columns, rows }: ViewContent<"grid">): VNode {
  const [[rowIndex, columnIndex], select] = useState([0, 0]);
  const selected = rows[rowIndex]?.cells[columnIndex];
  return (
    <div class="sheet">
      <p class="formula-bar">
        <b>{`${columns[columnIndex] ?? ""}${rows[rowIndex]?.label ?? ""}`}</b>
        <bdi>{selected?.description ?? selected?.text}</bdi>
        {selected?.previousText && (
          <span class="muted">
            was <bdi>{selected.previousText}</bdi>
          </span>
        )}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it once it has the focus */}
      <div tabIndex={0}>
        <table>
          <thead>
            <tr>
              <td />
              {columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, cells, mark }, row) => (
              <tr key={row} class={mark === "changed" ? undefined : getMarkClass(mark)}>
                <th scope="row">
                  <MarkBadge mark={mark} isDot />
                  {label}
                </th>
                {cells.map((cell, column) => (
                  <Cell
                    key={column}
                    cell={cell}
                    isSelected={cell === selected}
                    onSelect={() => select([row, column])}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function Cell({ cell, isSelected, onSelect }: { cell: GridCell; isSelected: boolean; onSelect: () => void }): VNode {
  const { text, description, isNumber, isBold, color, mark } = cell;
  const classes = [isNumber && "number", isBold && "bold", isSelected && "selected", getMarkClass(mark)];
  return (
    <td
      class={classes.filter(Boolean).join(" ")}
      style={{ "--cell": sanitizeColor(color) }}
      title={description ?? undefined}
      onPointerDown={onSelect}
    >
      {text}
    </td>
  );
}
