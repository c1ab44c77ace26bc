preset {
  summary  = "Production, in a spoke behind a firewall"
  extends  = "production"
  requires = ["private_dns_zone"]
}

# These two make vnet_id, vnet_cidr and firewall_ip required as well.
network       = "new-subnets"
outbound_type = "userDefinedRouting"
