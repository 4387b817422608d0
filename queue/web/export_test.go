package web

// Routes lists each verb and path, such as "GET /health".
func (h *Handler) Routes() (routes []string) {
	for path, verbs := range h.routes {
		for verb := range verbs {
			routes = append(routes, verb+" /"+path)
		}
	}
	return routes
}
