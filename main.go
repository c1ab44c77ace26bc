// Command akswiz designs the network of an AKS cluster, writes its Terraform, and checks Terraform
// that exists.
package main

import (
	"os"

	"akswiz/internal/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
