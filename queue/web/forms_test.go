package web_test

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

func attribute(node *html.Node, name string) (value string, has bool) {
	if i := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return node.Attr[i].Val, true
	}
	return "", false
}

func textOf(node *html.Node) string {
	var text strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}

// valuesOf returns what a browser would send of a form that nobody has touched.
func valuesOf(form *html.Node) url.Values {
	values := url.Values{}
	for node := range form.Descendants() {
		name, _ := attribute(node, "name")
		value, hasValue := attribute(node, "value")
		kind, _ := attribute(node, "type")
		_, checked := attribute(node, "checked")
		_, selected := attribute(node, "selected")
		switch {
		case node.Data == "input" && (checked || kind != "checkbox" && kind != "radio"):
			values.Add(name, value)
		case node.Data == "textarea":
			values.Add(name, textOf(node))
		case node.Data == "option":
			if name, _ = attribute(node.Parent, "name"); !hasValue {
				value = textOf(node)
			}
			if selected || !values.Has(name) {
				values.Set(name, value)
			}
		}
	}
	return values
}

// press clicks the page's first button or link that has a text, after filling in pairs of name and value.
func (s *site) press(page response, label string, filled ...string) response {
	s.t.Helper()
	for node := range must(html.Parse(strings.NewReader(page.body)))(s.t).Descendants() {
		if node.Data != "a" && node.Data != "button" || textOf(node) != label {
			continue
		}
		if to, isLink := attribute(node, "href"); isLink {
			return s.do("GET "+strings.TrimPrefix(to, "."), "")
		}
		form := node
		for form.Data != "form" {
			form = form.Parent
		}
		values := valuesOf(form)
		if name, named := attribute(node, "name"); named {
			value, _ := attribute(node, "value")
			values.Set(name, value)
		}
		for i := 0; i < len(filled); i += 2 {
			values[filled[i]] = strings.Split(filled[i+1], "|")
		}
		return s.do("POST /act", values.Encode())
	}
	s.t.Fatalf("%s has no %q in %s", page.request.URL, label, page.body)
	return response{}
}

func (s *site) get(path string) response {
	s.t.Helper()
	return s.do("GET /"+path, "").want(200)
}

func (s *site) reload(page response) response {
	s.t.Helper()
	return s.do("GET "+strings.TrimPrefix(page.request.URL.RequestURI(), prefix), "")
}

// settled reloads a page until it has no work under way.
func (s *site) settled(page response) response {
	s.t.Helper()
	for strings.Contains(page.body, "data-busy") {
		page = s.reload(page)
	}
	return page
}
