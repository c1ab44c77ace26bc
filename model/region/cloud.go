package region

import "strings"

// Cloud is the public cloud or a sovereign one.
type Cloud struct {
	// Environment is the providers' name for it. The public cloud, their default, has none.
	Environment string
	// APIServerSuffix ends the names of its API servers.
	APIServerSuffix string
	// Egress lists the hosts that nodes must reach over HTTPS:
	// https://learn.microsoft.com/azure/aks/outbound-rules-control-egress
	Egress []string
}

var (
	public = Cloud{"", "azmk8s.io", []string{
		"mcr.microsoft.com", "*.data.mcr.microsoft.com", "mcr-0001.mcr-msedge.net", "management.azure.com",
		"login.microsoftonline.com", "packages.microsoft.com", "acs-mirror.azureedge.net", "packages.aks.azure.com",
	}}
	government = Cloud{"usgovernment", "cx.aks.containerservice.azure.us", []string{
		"mcr.microsoft.com", "*.data.mcr.microsoft.com", "management.usgovcloudapi.net",
		"login.microsoftonline.us", "packages.microsoft.com", "acs-mirror.azureedge.net", "packages.aks.azure.com",
	}}
	china = Cloud{"china", "cx.prod.service.azk8s.cn", []string{
		"mcr.microsoft.com", "*.data.mcr.microsoft.com", "mcr.azure.cn", "*.data.mcr.azure.cn",
		"management.chinacloudapi.cn", "login.chinacloudapi.cn", "packages.microsoft.com", "*.azk8s.cn",
	}}
)

// CloudOf returns the cloud that a region is in.
func CloudOf(name string) Cloud {
	switch {
	case strings.HasPrefix(name, "usgov"), strings.HasPrefix(name, "usdod"):
		return government
	case strings.HasPrefix(name, "china"):
		return china
	default:
		return public
	}
}

// IsAPIServerSuffix reports that the names of API servers end so in one of the clouds.
func IsAPIServerSuffix(suffix string) bool {
	return suffix == public.APIServerSuffix || suffix == government.APIServerSuffix || suffix == china.APIServerSuffix
}
