import { words } from "../words/language.ts";

// biome-ignore format: a table reads best with a row to a line.
export const t = words({
  log: ["Log", "로그", "ログ", "日志"],
  lines: ["Lines: {total}", "{total}줄", "{total} 行", "{total} 行"],
  lastLines: ["The last {shown} of {total} lines", "{total}줄 중 마지막 {shown}줄", "{total} 行中、最後の {shown} 行", "共 {total} 行，显示最后 {shown} 行"],
  search: ["Search the log", "로그 검색", "ログを検索", "搜索日志"],
  match: ["Match {at} of {count}", "{count}개 중 {at}번째", "{count} 件中 {at} 件目", "第 {at} / {count} 处"],
  previous: ["Previous match", "이전 결과", "前の一致", "上一处"],
  next: ["Next match", "다음 결과", "次の一致", "下一处"],
  toEnd: ["Go to the end", "끝으로 이동", "末尾へ移動", "跳到末尾"],
});
