package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/devglobe-mcp/devglobe/gen/internal/gocode"
	"github.com/devglobe-mcp/devglobe/gen/jsontype"
)

const constantsDoc = "The bounds, defaults and fixed values that the schemas state."

func groupFile(plan *gocode.Package, group *gocode.Group) *jen.File {
	types := plan.Server.Output.Types
	file := NewFile(plan.Server, types)
	file.HeaderComment(Header)
	if group.Owner == "" {
		file.PackageComment("// Package " + types.Name + " holds the structs, enums and bounds of the definitions in schemas/. It imports no SDK.")
	}
	for _, decl := range group.Types {
		switch {
		case decl.Alias != nil:
			declare(file, decl.Doc, jen.Type().Id(decl.Name).Op("=").Add(typeCode(decl.Alias)))
		case len(decl.Values) > 0:
			declareEnum(file, decl)
		case len(decl.Variants) > 0:
			declareUnion(file, decl)
		default:
			declareStruct(file, decl)
		}
	}
	if len(group.Constants) > 0 {
		declare(file, constantsDoc, jen.Const().DefsFunc(func(g *jen.Group) {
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
	case gocode.Imported:
		return jen.Qual(expr.Path, expr.Name)
	case gocode.Clearable:
		return jsonType("Clearable").Types(typeCode(expr.Elem))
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
				Id(jsontype.ExtraField).Map(jen.String()).Add(typeCode(decl.Extra)).Tag(map[string]string{"json": "-"})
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
	extra := jen.Id("v").Dot(jsontype.ExtraField)
	declare(file, "MarshalJSON writes "+jsontype.ExtraField+" beside the other fields.",
		jen.Func().Params(jen.Id("v").Id(decl.Name)).Id("MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).Block(
			withoutMethods,
			jen.Return(jsonType("MarshalExtra").Call(jen.Id("fields").Call(jen.Id("v")), extra, jen.List(keys...))),
		))
	declare(file, "UnmarshalJSON keeps undeclared keys in "+jsontype.ExtraField+".",
		jen.Func().Params(jen.Id("v").Op("*").Id(decl.Name)).Id("UnmarshalJSON").Params(jen.Id("data").Index().Byte()).Error().Block(
			withoutMethods,
			jen.Return(jsonType("UnmarshalExtra").Call(
				jen.Id("data"), jen.Parens(jen.Op("*").Id("fields")).Call(jen.Id("v")), jen.Op("&").Add(extra), jen.List(keys...),
			)),
		))
}

func declareUnion(file *jen.File, decl *gocode.Decl) {
	var fields, variants []jen.Code
	for _, variant := range decl.Variants {
		fields = append(fields, Comment(variant.Doc).Id(variant.Name).Op("*").Add(typeCode(variant.Type)))
		variants = append(variants, jsonType("NewVariant").CallFunc(func(g *jen.Group) {
			g.Op("&").Id("v").Dot(variant.Name)
			for _, tag := range variant.Tags {
				g.Lit(tag)
			}
		}))
	}
	declare(file, decl.Doc, jen.Type().Id(decl.Name).Struct(fields...))
	pointer, list := jen.Id("v").Op("*").Id(decl.Name), jen.Index().Add(jsonType("Variant"))
	declare(file, "", jen.Func().Params(pointer).Id("variants").Params().Add(list).Block(jen.Return(list.Clone().Add(oneEachLine(variants)))))
	declare(file, "MarshalJSON writes the variant that is set, with its tag.",
		jen.Func().Params(jen.Id("v").Id(decl.Name)).Id("MarshalJSON").Params().Params(jen.Index().Byte(), jen.Error()).Block(
			jen.Return(jsonType("MarshalUnion").Call(jen.Lit(decl.Tag), jen.Id("v").Dot("variants").Call())),
		))
	declare(file, "UnmarshalJSON sets the variant that the tag names.",
		jen.Func().Params(pointer).Id("UnmarshalJSON").Params(jen.Id("data").Index().Byte()).Error().Block(
			jen.Op("*").Id("v").Op("=").Id(decl.Name).Values(),
			jen.Return(jsonType("UnmarshalUnion").Call(jen.Id("data"), jen.Lit(decl.Tag), jen.Id("v").Dot("variants").Call())),
		))
}
