// Command owg puts a question to a person in the browser and prints the answer.
package main

import (
	"os"

	"owg/internal/cli"
)

func main() { os.Exit(cli.Main()) }
