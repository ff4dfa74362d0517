package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/devglobe-mcp/devglobe/gen/internal/gocode"
)

func constant(name, value string) jen.Code { return jen.Id(name).Op("=").Add(text(value)) }

func declareConstants(file *jen.File, doc string, constants []jen.Code) {
	if len(constants) > 0 {
		declare(file, doc, jen.Const().Defs(constants...))
	}
}

func serverFile(plan *gocode.Package) *jen.File {
	server, file := plan.Server, newFile()
	file.PackageComment("// Package generated is the Go form of the definitions in schemas/: their types, the Handlers")
	file.PackageComment("// to implement, a constructor for each error, New to serve them and a Client to call them.")
	declareConstants(file, "What server.yaml says. ServerShortName is the name without its namespace.", []jen.Code{
		constant("ServerName", server.Name),
		constant("ServerShortName", server.ShortName()),
		constant("ServerTitle", server.Title),
		constant("ServerVersion", server.Version),
		constant("ServerDescription", server.Description),
		constant("ServerRepository", server.Repository),
		constant("ServerInstructions", strings.TrimSpace(server.Instructions)),
	})
	var schemes, tools, toolNames, prompts, resources []jen.Code
	for _, scheme := range plan.Auth {
		schemes = append(schemes, constant(scheme.Constant, scheme.Name), constant(scheme.EnvConstant, scheme.Env))
	}
	for _, tool := range plan.Tools {
		tools, toolNames = append(tools, constant(tool.Constant, tool.Name)), append(toolNames, jen.Id(tool.Constant))
	}
	for _, prompt := range plan.Prompts {
		prompts = append(prompts, constant(prompt.Constant, prompt.Name))
	}
	for _, resource := range plan.Resources {
		resources = append(resources, constant(resource.Constant, resource.URI))
	}
	declareConstants(file, "The auth schemes, and the environment variables in which clients keep their tokens.", schemes)
	declareConstants(file, "The names of the tools.", tools)
	declareConstants(file, "The names of the prompts.", prompts)
	declareConstants(file, "The addresses of the resources.", resources)
	declare(file, "ToolNames returns the name of every tool, in alphabetical order.",
		jen.Func().Id("ToolNames").Params().Index().String().Block(jen.Return(jen.Index().String().Add(oneEachLine(toolNames)))))
	return file
}

func errorsFile(plan *gocode.Package) *jen.File {
	file := newFile()
	var codes, kinds []jen.Code
	for _, e := range plan.Errors {
		codes = append(codes, jen.Id(e.Constant).Add(dispatch("Code")).Op("=").Lit(e.Code))
		kinds = append(kinds, jen.Id(kindVariable(e)).Op("=").Add(dispatch("ErrorKind")).Values(
			jen.Id("Code").Op(":").Id(e.Constant), jen.Id("Retryable").Op(":").Lit(e.Retryable), jen.Id("Status").Op(":").Lit(e.Status),
		))
	}
	declareConstants(file, "The error codes. dispatch.CodeOf finds the one in an error.", codes)
	file.Var().Defs(kinds...).Line()
	for _, e := range plan.Errors {
		doc := e.Constructor + " makes the error " + e.Code + ". " + e.Description
		parameters, wait := jen.List(jen.Id("format").String(), jen.Id("args").Op("...").Any()), jen.Lit(0)
		if e.Retryable {
			doc += "\nThe caller may try again: after wait, or with a back-off of its own if wait is 0."
			parameters, wait = jen.List(jen.Id("wait").Qual("time", "Duration"), parameters), jen.Id("wait")
		}
		declare(file, doc, jen.Func().Id(e.Constructor).Params(parameters).Op("*").Add(dispatch("Error")).Block(
			jen.Return(jen.Id(kindVariable(e)).Dot("Errorf").Call(wait, jen.Id("format"), jen.Id("args").Op("..."))),
		))
	}
	return file
}

func kindVariable(e gocode.Error) string { return "kind" + e.Constructor }
