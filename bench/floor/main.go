// Command floor is the least that a program with owg's four required libraries
// can do: start, and write its input to a file durably. The benchmark compares owg with it.
package main

import (
	"errors"
	"log"
	"os"

	_ "github.com/fsnotify/fsnotify"
	_ "github.com/gorilla/websocket"
	_ "github.com/santhosh-tekuri/jsonschema/v6"
	_ "github.com/spf13/cobra"
)

func main() {
	content, readErr := os.ReadFile(os.Args[1])
	file, createErr := os.Create("floor.tmp")
	folder, openErr := os.Open(".")
	if err := errors.Join(readErr, createErr, openErr); err != nil {
		log.Fatal(err)
	}
	_, err := file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close(), os.Rename("floor.tmp", "floor.json"), folder.Sync()); err != nil {
		log.Fatal(err)
	}
}
