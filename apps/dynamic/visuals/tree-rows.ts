import type { TreeNode } from "../../../sdk/src/state.ts";
import { textOf } from "../model/pointer.ts";

export interface Row {
  node: TreeNode;
  label: string;
  /** Its place in reading order, by which the server knows it. */
  number: number;
  /** The number of the first row that is not under it. */
  end: number;
  /** Stays the same when other nodes come and go. */
  key: string;
  parent?: Row;
  level: number;
  position: number;
  siblings: number;
}

export const isBranch = (row: Row): boolean => row.end > row.number + 1;

export function rowsOf(top: TreeNode[]): Row[] {
  const rows: Row[] = [];
  const visit = (nodes: TreeNode[], parent?: Row) => {
    const namesakes = new Map<string, number>();
    for (const [index, node] of nodes.entries()) {
      const name = textOf(node.id ?? node.label);
      namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
      const row: Row = {
        node,
        label: textOf(node.label ?? node.id) || `#${index + 1}`,
        number: rows.length,
        end: 0,
        key: (parent?.key ?? "") + JSON.stringify([name, namesakes.get(name)]),
        parent,
        level: (parent?.level ?? 0) + 1,
        position: index + 1,
        siblings: nodes.length,
      };
      rows.push(row);
      visit(node.children ?? [], row);
      row.end = rows.length;
    }
  };
  visit(top);
  return rows;
}

export function unfolded(rows: Row[], isOpen: (row: Row) => boolean): Row[] {
  const shown = [];
  for (let row = rows[0]; row; row = rows[isOpen(row) ? row.number + 1 : row.end]) shown.push(row);
  return shown;
}
