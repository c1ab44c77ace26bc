preset {
  summary = "Public and small, with every default"
}
