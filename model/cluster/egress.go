package cluster

import "akswiz/model/config"

// Attachment is the route table or the NAT gateway of a subnet.
type Attachment struct {
	// ID is unset where the subnet certainly has none, and unknown where it may be attached elsewhere.
	ID config.Fact
	// Association is the resource that attaches it, if there is one.
	Association *config.Resource
}

// RouteTable returns the route table of a subnet.
func (c *Cluster) RouteTable(s *Subnet) Attachment {
	if inline := emptyAsUnset(s.Body.Get("route_table_id")); !inline.IsUnset() {
		return Attachment{ID: inline}
	}
	return c.attachment(s, config.RouteTableAssociation, "route_table_id")
}

// NATGateway returns the NAT gateway of a subnet.
func (c *Cluster) NATGateway(s *Subnet) Attachment {
	return c.attachment(s, config.NATGatewayAssociation, "nat_gateway_id")
}

func (c *Cluster) attachment(s *Subnet, association config.Type, id config.Path) Attachment {
	certain := made(s.resource)
	for _, r := range c.Config.OfType(association) {
		subnet := r.Body.Get("subnet_id")
		if !r.Uncertain && (same(subnet, s.ID) || s.Is(c.subnet(subnet, config.Fact{}))) {
			return Attachment{r.Body.Get(id), r}
		}
		certain = certain && c.distinct(subnet, s.ID)
	}
	if !certain || c.handedOn(s.resource) || s.VNet.Resource != nil && c.handedOn(s.VNet.Resource) {
		return Attachment{ID: unknown(s.ID)}
	}
	return Attachment{}
}

// Route is one route of a route table.
type Route struct {
	// Resource is the azurerm_route, or the table that holds it inline.
	Resource *config.Resource
	Body     config.Fact
}

// Routes returns the routes of the table with that ID, and whether those are all that Terraform gives it.
func (c *Cluster) Routes(id config.Fact) (routes []Route, complete bool) {
	table := c.Target(id)
	if table == nil {
		return nil, false
	}
	complete = made(table) && !c.handedOn(table)
	for _, inline := range table.Body.All("route") {
		routes = append(routes, Route{table, inline})
	}
	for _, r := range c.Config.OfType(config.Route) {
		name := r.Body.Get("route_table_name")
		named := c.referent(name, config.RouteTable)
		byName := named == nil && same(name, table.Body.Get("name")) && same(r.Body.Get("resource_group_name"), table.Body.Get("resource_group_name"))
		switch {
		case !r.Uncertain && (named == table || byName):
			routes = append(routes, Route{r, r.Body})
		case named == table || named == nil && !differ(name, table.Body.Get("name")):
			complete = false
		}
	}
	return routes, complete
}
