package apirecord

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// growing lists the interfaces whose documentation says that only Clearway implements them.
var growing = []string{"city.Cell", "city.Loader"}

// Go describes the exported names of packages, and the fields and methods of every type of the module that they lead
// to, internal or not.
func Go(module string, packages ...*types.Package) []string {
	d := goDescriber{module: module, seen: map[*types.TypeName]bool{}}
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if object := p.Scope().Lookup(name); object.Exported() {
				d.object(object)
			}
		}
	}
	return d.lines
}

type goDescriber struct {
	module string
	seen   map[*types.TypeName]bool
	lines  []string
}

func (d *goDescriber) add(format string, args ...any) {
	d.lines = append(d.lines, strings.TrimSpace(fmt.Sprintf(format, args...)))
}

func (d *goDescriber) qualify(p *types.Package) string {
	if p.Path() == d.module {
		return p.Name()
	}
	return strings.TrimPrefix(p.Path(), d.module+"/")
}

func (d *goDescriber) object(object types.Object) {
	name := d.qualify(object.Pkg()) + "." + object.Name()
	switch object := object.(type) {
	case *types.Const:
		d.add("%s const %s = %s", name, d.spell(object.Type()), object.Val().ExactString())
	case *types.Var:
		d.add("%s var %s", name, d.spell(object.Type()))
	case *types.Func:
		d.add("%s%s %s", name, d.typeParameters(object.Signature().TypeParams()), d.spell(object.Type()))
	case *types.TypeName:
		if object.IsAlias() {
			d.add("%s type = %s", name, d.spell(types.Unalias(object.Type())))
		} else {
			d.named(object.Type().(*types.Named))
		}
	}
}

func (d *goDescriber) named(t *types.Named) {
	if d.seen[t.Obj()] {
		return
	}
	d.seen[t.Obj()] = true
	name := d.qualify(t.Obj().Pkg()) + "." + t.Obj().Name()
	head := name + d.typeParameters(t.TypeParams()) + " type"
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		d.add("%s struct", head)
		d.fields(name, underlying)
	case *types.Interface:
		// A new method would break those who implement it, so all their names share a line.
		var methods []string
		for method := range underlying.Methods() {
			methods = append(methods, method.Name())
		}
		if slices.Contains(growing, name) || slices.ContainsFunc(slices.Collect(underlying.Methods()), isUnexported) {
			methods = []string{"..."}
		}
		d.add("%s interface {%s}", head, strings.Join(methods, ", "))
	default:
		d.add("%s %s", head, d.spell(underlying))
	}
	d.methods(name, t)
}

func (d *goDescriber) fields(name string, s *types.Struct) {
	isPlain := true
	for i := range s.NumFields() {
		field, kind := s.Field(i), "field"
		if field.Embedded() {
			kind = "embedded field"
		}
		if field.Exported() {
			d.add("%s.%s %s %s %s", name, field.Name(), kind, d.spell(field.Type()), s.Tag(i))
		}
		isPlain = isPlain && field.Exported() && s.Tag(i) == ""
	}
	// A new slice, map or function in it would break those who compare it, or key a map with it. One with hidden
	// fields, or one that mirrors a JSON object, must be free to gain them.
	if isPlain && types.Comparable(s) {
		d.add("%s is comparable", name)
	}
}

func isUnexported(method *types.Func) bool { return !method.Exported() }

// methods includes those that come by embedding.
func (d *goDescriber) methods(name string, t types.Type) {
	ofValue := types.NewMethodSet(t)
	for _, set := range []*types.MethodSet{ofValue, types.NewMethodSet(types.NewPointer(t))} {
		for method := range set.Methods() {
			kind := "method"
			if ofValue.Lookup(method.Obj().Pkg(), method.Obj().Name()) == nil {
				kind = "pointer method"
			}
			if method.Obj().Exported() {
				d.add("%s.%s %s %s", name, method.Obj().Name(), kind, d.spell(method.Type()))
			}
		}
	}
}

func (d *goDescriber) typeParameters(list *types.TypeParamList) string {
	var parameters []string
	for parameter := range list.TypeParams() {
		parameters = append(parameters, parameter.String()+" "+d.spell(parameter.Constraint()))
	}
	if parameters == nil {
		return ""
	}
	return "[" + strings.Join(parameters, ", ") + "]"
}

func (d *goDescriber) spell(t types.Type) string { return types.TypeString(d.visit(t), d.qualify) }

// visit describes the module's own types that t mentions. It returns t without the names of parameters, which are free
// to change.
func (d *goDescriber) visit(t types.Type) types.Type {
	switch t := t.(type) {
	case *types.Signature:
		return types.NewSignatureType(nil, nil, nil, d.unnamed(t.Params()), d.unnamed(t.Results()), t.Variadic())
	case *types.Named:
		if p := t.Obj().Pkg(); p != nil && d.qualify(p) != p.Path() {
			d.named(t.Origin())
		}
		for argument := range t.TypeArgs().Types() {
			d.visit(argument)
		}
	case *types.Alias:
		d.visit(t.Rhs())
	case *types.Map:
		return types.NewMap(d.visit(t.Key()), d.visit(t.Elem()))
	case interface{ Elem() types.Type }:
		d.visit(t.Elem())
	}
	return t
}

func (d *goDescriber) unnamed(tuple *types.Tuple) *types.Tuple {
	var variables []*types.Var
	for variable := range tuple.Variables() {
		variables = append(variables, types.NewParam(0, nil, "", d.visit(variable.Type())))
	}
	return types.NewTuple(variables...)
}
