CHECK: a
CHECK: {{b()}}
