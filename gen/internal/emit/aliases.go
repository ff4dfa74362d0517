package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/devglobe-mcp/devglobe/gen/internal/gocode"
)

// aliasesFile repeats every name of the types package, so that a handler needs one import.
func aliasesFile(plan *gocode.Package) *jen.File {
	file := newFile(plan)
	original := func(name string) *jen.Statement { return jen.Qual(plan.Server.PathOf(plan.Server.Output.Types), name) }
	alias := func(name string) jen.Code { return jen.Id(name).Op("=").Add(original(name)) }
	for _, group := range plan.Groups {
		for _, decl := range group.Types {
			declare(file, decl.Doc, jen.Type().Add(alias(decl.Name)))
			if len(decl.Values) == 0 {
				continue
			}
			var values []jen.Code
			for _, value := range decl.Values {
				values = append(values, alias(value.Name))
			}
			declareConstants(file, "These are the values of "+decl.Name+".", values)
			declare(file, decl.ValuesFunc+" returns the values of "+decl.Name+".",
				jen.Func().Id(decl.ValuesFunc).Params().Index().Id(decl.Name).Block(jen.Return(original(decl.ValuesFunc).Call())))
		}
		var constants []jen.Code
		for _, constant := range group.Constants {
			constants = append(constants, Comment(constant.Doc).Add(alias(constant.Name)))
		}
		declareConstants(file, constantsDoc, constants)
	}
	return file
}
