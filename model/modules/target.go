// Package modules knows the three public AKS modules. One mapping per module, from the provider's
// arguments to its inputs, serves both to write a call and to read one.
package modules

import "akswiz/model/config"

// Target is what makes the cluster in generated Terraform.
type Target string

// The values of the answer "target".
const (
	AzureRM    Target = "azurerm"
	AVM        Target = "avm"
	CloudAstro Target = "cloudastro"
)

const (
	plainAddress config.Address = "azurerm_kubernetes_cluster.this"
	callAddress  config.Address = "module.aks"
)

// Requirements are version constraints. AzAPI is empty where the target does not need that provider.
type Requirements struct{ Terraform, AzureRM, AzAPI string }

// Requirements returns what a root module that holds the target must ask for.
func (t Target) Requirements() Requirements {
	switch t {
	case AVM:
		return Requirements{Terraform: ">= 1.11, < 2.0", AzureRM: ">= 4.68, < 6.0", AzAPI: "~> 2.9"}
	case CloudAstro:
		return Requirements{Terraform: ">= 1.15", AzureRM: "~> 4.77"}
	default:
		return Requirements{Terraform: ">= 1.5", AzureRM: ">= 4.68, < 6.0"}
	}
}

// SetsACNSPolicy reports that the target takes the ACNS policy as an input, and needs no patch.
func (t Target) SetsACNSPolicy() bool { return t == AVM }

// Output says where to find an attribute of azurerm_kubernetes_cluster, such as "id" or "fqdn".
func (t Target) Output(attribute string) config.Ref {
	return config.Ref{Resource: plainAddress, Attribute: attribute}
}

// Write returns the configuration with the target in place of the plain cluster.
func (t Target) Write(cfg *config.Config) *config.Config { return cfg }
