package main

func startupCases() []Case {
	query := func(name, sql string) Case {
		return Case{Name: "start-up: " + name, FixedSize: true, Prepare: func(*Env) Job {
			return Job{Size: "in memory", Commands: []string{sql}, InMemory: true}
		}}
	}
	return []Case{
		query("SELECT 1", "SELECT 1"),
		query("first pos_tag", "SELECT pos_tag('Time flies like an arrow.')"),
		query("first complexity", "SELECT complexity('Time flies like an arrow.')"),
	}
}
