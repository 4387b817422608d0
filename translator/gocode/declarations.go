package gocode

import (
	"cmp"
	"go/ast"
	"go/token"
)

// declaration is a function, a type, or one line of constants or variables.
type declaration struct {
	Span
	// doc is the line on which its comment begins.
	doc      int
	function bool
}

func declarationsOf(positions *token.FileSet, file *ast.File) (list []declaration) {
	add := func(name string, node ast.Node, doc *ast.CommentGroup) {
		start := positions.Position(node.Pos())
		d := declaration{Span: Span{start.Filename, name, start.Line, positions.Position(node.End()).Line}, doc: start.Line}
		if doc != nil {
			d.doc = positions.Position(doc.Pos()).Line
		}
		for inner := range ast.Preorder(node) {
			switch inner.(type) {
			case *ast.FuncDecl, *ast.FuncLit:
				d.function = true
			}
		}
		list = append(list, d)
	}
	for _, top := range file.Decls {
		switch d := top.(type) {
		case *ast.FuncDecl:
			add(receiverOf(d)+d.Name.Name, d, d.Doc)
		case *ast.GenDecl:
			// The comment on a group goes with its first line.
			groupDoc := d.Doc
			for _, spec := range d.Specs {
				switch s := spec.(type) {
				case *ast.TypeSpec:
					add(s.Name.Name, s, cmp.Or(groupDoc, s.Doc))
				case *ast.ValueSpec:
					add(s.Names[0].Name, s, cmp.Or(groupDoc, s.Doc))
				}
				groupDoc = nil
			}
		}
	}
	return list
}

// receiverOf gives a method's type and a dot, or "" for a plain function.
func receiverOf(d *ast.FuncDecl) string {
	if d.Recv != nil {
		for node := range ast.Preorder(d.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name + "."
			}
		}
	}
	return ""
}
