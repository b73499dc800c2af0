// Package contract is owg's files and the rules for answers. A Go program can
// ask a question with it alone:
//
//	folder, _ := contract.Find(".")
//	session, _ := folder.Session("deploy")
//	result, err := session.Ask(ctx, []byte(`{"title":"Ship it?","actions_requested":[{"id":"approve"}]}`))
//
// It guarantees that:
//   - an answer is stored only if what the person saw is still on offer;
//   - an answer is on disk before Answer returns, and is stored once however
//     often it is sent;
//   - an answer never passes to another question: it is collected, or it is
//     superseded and the writer is told;
//   - a timeout, a restart or a closed page is never an answer;
//   - all of this holds with no server, and for a state.json written by hand,
//     because every operation first settles the session under its lock.
package contract
