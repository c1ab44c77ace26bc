package modules

import "strings"

// Recognizes reports that source names one of the three modules, whose calls are read by their inputs.
func Recognizes(source string) bool {
	source = strings.ToLower(source)
	return strings.HasSuffix(source, "azure/aks/azurerm")
}
