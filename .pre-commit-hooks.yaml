- id: akswiz-check
  name: akswiz check
  description: Find in Terraform for AKS what Azure would refuse during apply
  entry: akswiz check --recursive
  language: golang
  files: (\.(tf|tofu|tfvars)(\.json)?|\.terraform\.lock\.hcl|akswiz-guardrails\.hcl)$
  # An edit to a module or a tfvars file can break a root elsewhere, so all roots are checked.
  pass_filenames: false
