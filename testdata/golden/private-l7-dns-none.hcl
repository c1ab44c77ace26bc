name               = "shop"
location           = "westeurope"
acns_observability = true
acns_security      = true
acns_policy        = "L7"
private_cluster    = true
private_dns_zone   = "None"
