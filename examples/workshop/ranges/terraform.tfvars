subnet_cidr = "10.0.4.0/24"
