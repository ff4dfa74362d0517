package cosmos

import (
	"context"
	"fmt"
	"net/http"

	"github.com/Azure/azure-sdk-for-go/sdk/data/azcosmos"
)

// Setup creates the database and the containers that are missing, and checks all of them. It changes
// none that exists. It reports each container, and whether it is new.
func Setup(ctx context.Context, config Config, report func(container string, created bool)) error {
	client, err := connect(ctx, config)
	if err != nil {
		return err
	}
	defer client.Close()
	database, err := client.NewDatabase(config.Database)
	if err != nil {
		return err
	}
	_, err = ensure(ctx, func(ctx context.Context) error {
		_, err := client.CreateDatabase(ctx, azcosmos.DatabaseProperties{ID: config.Database}, nil)
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot create the database %q: %w", config.Database, err)
	}
	for _, spec := range config.containers() {
		created, err := ensure(ctx, func(ctx context.Context) error {
			_, err := database.CreateContainer(ctx, spec.properties(), nil)
			return err
		})
		if err != nil {
			return fmt.Errorf("cannot create the container %q: %w", spec.name, err)
		}
		report(spec.name, created)
	}
	return (&Store{client: client}).attach(ctx, config)
}

func ensure(ctx context.Context, create func(context.Context) error) (created bool, err error) {
	_, err = retry(ctx, bulk, create)
	if statusOf(err) == http.StatusConflict {
		return false, nil
	}
	return err == nil, err
}

func (spec containerSpec) properties() azcosmos.ContainerProperties {
	properties := azcosmos.ContainerProperties{
		ID:                     spec.name,
		PartitionKeyDefinition: azcosmos.PartitionKeyDefinition{Paths: spec.partitionKeys[:1]},
	}
	if spec.lifetime > 0 {
		properties.DefaultTimeToLive = new(int32(spec.lifetime.Seconds()))
	}
	return properties
}
