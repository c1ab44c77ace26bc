name     = "a_name_with_underscores_that_is_as_long_as_Azure_allows_it_to_b"
location = "usgovvirginia"
network  = "new-vnet"
