package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/devglobe-mcp/devglobe/gen/internal/gocode"
)

// ToolSignature is a tool's method from its name on.
func ToolSignature(plan *gocode.Package, tool *gocode.Tool) *jen.Statement {
	importPath := plan.Server.PathOf(plan.Server.Output.Generated)
	result := jen.String()
	if tool.OutputType != "" {
		result = jen.Op("*").Qual(importPath, tool.OutputType)
	}
	return jen.Id(tool.Method).Params(contextParameter(), jen.Id("in").Qual(importPath, tool.InputType)).Params(result, jen.Error())
}

// ResourceSignature is a resource's method from its name on.
func ResourceSignature(resource gocode.Resource) *jen.Statement {
	return jen.Id(resource.Method).Params(contextParameter()).Params(jen.String(), jen.Error())
}

func contextParameter() *jen.Statement { return jen.Id("ctx").Qual("context", "Context") }

func handlersFile(plan *gocode.Package) *jen.File {
	file := newFile(plan)
	doc := "Handlers is what is left to write by hand. A method gets valid arguments, with their defaults filled in. " +
		"The caller sees an error made by this package's constructors; any other error is logged and masked."
	declare(file, doc, jen.Type().Id("Handlers").InterfaceFunc(func(g *jen.Group) {
		for _, tool := range plan.Tools {
			g.Add(Comment(tool.Method + " handles " + tool.Name + ". " + tool.Description)).Add(ToolSignature(plan, tool)).Line()
		}
		for _, resource := range plan.Resources {
			if !resource.Static {
				g.Add(Comment(resource.Method + " returns the text of " + resource.URI + ". " + resource.Description)).Add(ResourceSignature(resource)).Line()
			}
		}
	}))
	return file
}

func clientFile(plan *gocode.Package) *jen.File {
	file := newFile(plan)
	session := jen.Id("session").Op("*").Qual(mcpPath, "ClientSession")
	declare(file, "Client calls the server's tools with typed arguments and results. A tool's failure is a *dispatch.Error.",
		jen.Type().Id("Client").Struct(session))
	declare(file, "NewClient returns a client that uses an open session, on any transport.",
		jen.Func().Id("NewClient").Params(session).Op("*").Id("Client").Block(
			jen.Return(jen.Op("&").Id("Client").Values(jen.Id("session").Op(":").Id("session"))),
		))
	for _, tool := range plan.Tools {
		call := dispatch("CallTextTool")
		if tool.OutputType != "" {
			call = dispatch("CallTool").Types(jen.Id(tool.OutputType))
		}
		declare(file, tool.Method+" calls "+tool.Name+". "+tool.Description,
			jen.Func().Params(jen.Id("c").Op("*").Id("Client")).Add(ToolSignature(plan, tool)).Block(
				jen.Return(call.Call(jen.Id("ctx"), jen.Id("c").Dot("session"), jen.Id(tool.Constant), jen.Id("in"))),
			))
	}
	return file
}
