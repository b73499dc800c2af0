package cli

import "github.com/spf13/cobra"

func newReview(*env) *cobra.Command { return &cobra.Command{Use: "review", Hidden: true} }
