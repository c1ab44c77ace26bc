deny "no-zone-creation" {
  when   = private_dns_zone == "System"
  reason = "Our landing zone forbids creating private DNS zones."
}

deny "firewall-only" {
  when   = outbound_type != "userDefinedRouting"
  reason = "All traffic leaves through the hub's firewall."
}
