preset {
  summary         = "Private, with ACNS, zones and its own VNet"
  where_available = ["zones"]
}

acns_observability = true
acns_security      = true
private_cluster    = true
zones              = ["1", "2", "3"]
sku_tier           = "Standard"
network            = "new-vnet"
prevent_destroy    = true
