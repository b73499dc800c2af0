import { words } from "../words/language.ts";

// biome-ignore format: a table reads best with a row to a line.
export const t = words({
  rows: ["Rows: {total}", "{total}행", "{total} 行", "{total} 行"],
  someRows: ["{shown} of {total} rows", "{total}행 중 {shown}행", "{total} 行中 {shown} 行", "{shown} / {total} 行"],
  ticked: ["{count} ticked", "{count}개 선택", "{count} 件選択", "已选 {count} 项"],
  tickAll: ["Tick every row that matches", "일치하는 행 모두 선택", "一致する行をすべて選択", "选择所有匹配的行"],
  tickRow: ["Tick {name}", "{name} 선택", "{name} を選択", "选择 {name}"],
  table: ["Table", "표", "表", "表格"],
  wholeCell: ["Show the whole cell", "셀 전체 보기", "セル全体を表示", "显示完整单元格"],
});
