name            = "shop"
location        = "westeurope"
network_plugin  = "none"
remote_state    = true
admin_group_ids = ["33333333-3333-3333-3333-333333333333"]
sku_tier        = "Premium"
