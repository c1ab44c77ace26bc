package rules

// AboutResources is for the test that each of them has a fixture.
var AboutResources = resourceRules
