package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/devglobe-mcp/devglobe/gen/internal/gocode"
)

func groupFile(group gocode.Group) *jen.File {
	file := newFile()
	for _, decl := range group.Types {
		switch {
		case decl.Alias != nil:
			declare(file, decl.Doc, jen.Type().Id(decl.Name).Op("=").Add(typeCode(decl.Alias)))
		case len(decl.Values) > 0:
			declareEnum(file, decl)
		default:
			declareStruct(file, decl)
		}
	}
	if len(group.Constants) > 0 {
		declare(file, "The bounds, defaults and fixed values that the schemas state.", jen.Const().DefsFunc(func(g *jen.Group) {
			for _, constant := range group.Constants {
				g.Add(Comment(constant.Doc)).Id(constant.Name).Op("=").Add(literal(constant.Value))
			}
		}))
	}
	return file
}

func typeCode(expr *gocode.Expr) *jen.Statement {
	switch expr.Kind {
	case gocode.Any:
		return jen.Any()
	case gocode.Raw:
		return jen.Qual("encoding/json", "RawMessage")
	case gocode.Time:
		return jen.Qual("time", "Time")
	case gocode.Pointer:
		return jen.Op("*").Add(typeCode(expr.Elem))
	case gocode.Slice:
		return jen.Index().Add(typeCode(expr.Elem))
	case gocode.Map:
		return jen.Map(jen.String()).Add(typeCode(expr.Elem))
	default:
		return jen.Id(expr.Name)
	}
}

func declareEnum(file *jen.File, decl *gocode.Decl) {
	declare(file, decl.Doc, jen.Type().Id(decl.Name).String())
	declareSet(file, decl.ValuesFunc, "the values of "+decl.Name, jen.Id(decl.Name), decl.Values, func(c *gocode.Constant) (string, string) { return c.Name, c.Value.Text })
}

func declareStruct(file *jen.File, decl *gocode.Decl) {
	declare(file, decl.Doc, jen.Type().Id(decl.Name).StructFunc(func(g *jen.Group) {
		for _, embedded := range decl.Embeds {
			g.Id(embedded)
		}
		for _, field := range decl.Fields {
			g.Add(Comment(field.Doc)).Id(field.Name).Add(typeCode(field.Type)).Tag(map[string]string{"json": tag(field)})
		}
		if decl.Extra != nil {
			g.Add(Comment("The values under any other keys.")).
				Id(gocode.ExtraField).Map(jen.String()).Add(typeCode(decl.Extra)).Tag(map[string]string{"json": "-"})
		}
	}))
	if decl.Extra != nil {
		declareExtraMethods(file, decl)
	}
}

func tag(field gocode.Field) string {
	switch {
	case field.Optional:
		return field.Key + ",omitzero"
	case field.Key == "-":
		return "-," // A lone hyphen would mean "skip this field".
	}
	return field.Key
}

func declareExtraMethods(file *jen.File, decl *gocode.Decl) {
	var keys []jen.Code
	for _, key := range decl.Keys {
		keys = append(keys, jen.Lit(key))
	}
	withoutMethods := jen.Type().Id("fields").Id(decl.Name)
	extra := jen.Id("v").Dot(gocode.ExtraField)
	declare(file, "MarshalJSON writes "+gocode.ExtraField+" beside the other fields.",
		jen.Func().Params(jen.Id("v").Id(decl.Name)).Id("MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).Block(
			withoutMethods,
			jen.Return(dispatch("MarshalExtra").Call(jen.Id("fields").Call(jen.Id("v")), extra, jen.List(keys...))),
		))
	declare(file, "UnmarshalJSON keeps undeclared keys in "+gocode.ExtraField+".",
		jen.Func().Params(jen.Id("v").Op("*").Id(decl.Name)).Id("UnmarshalJSON").Params(jen.Id("data").Index().Byte()).Error().Block(
			withoutMethods,
			jen.Return(dispatch("UnmarshalExtra").Call(
				jen.Id("data"), jen.Parens(jen.Op("*").Id("fields")).Call(jen.Id("v")), jen.Op("&").Add(extra), jen.List(keys...),
			)),
		))
}
