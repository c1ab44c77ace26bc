preset {
  summary = "Cheap and public, with ACNS to explore"
}

acns_observability = true
acns_security      = true

# Thirty of these take 120 vCPUs of quota.
vm_size   = "Standard_D2s_v5"
min_nodes = 2
max_nodes = 2
