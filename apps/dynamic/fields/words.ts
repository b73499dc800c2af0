import { words } from "../words/language.ts";

// biome-ignore format: a table reads best with a row to a line.
export const t = words({
  pick: ["Choose a file, drop one here, or paste a screenshot", "파일을 고르거나 여기에 놓거나 스크린샷을 붙여 넣으세요", "ファイルを選択、ドロップ、またはスクリーンショットを貼り付け", "选择文件、拖到此处或粘贴截图"],
  uploading: ["Uploading {name}…", "{name} 올리는 중…", "{name} をアップロード中…", "正在上传 {name}…"],
  notAttached: ["{name} was not attached. {reason}", "{name} 파일을 첨부하지 못했습니다. {reason}", "{name} は添付されませんでした。{reason}", "未能附加 {name}。{reason}"],
  tooLarge: ["The limit is {limit}.", "최대 {limit}입니다.", "上限は {limit} です。", "上限为 {limit}。"],
  remove: ["Remove", "제거", "削除", "移除"],
  removeOne: ["Remove {name}", "{name} 제거", "{name} を削除", "移除 {name}"],
  addRow: ["Add a row", "행 추가", "行を追加", "添加一行"],
});
