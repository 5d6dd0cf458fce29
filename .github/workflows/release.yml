# With changesets waiting, this opens a pull request that sets the versions. Merging that request publishes.
name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: write
  pull-requests: write
  id-token: write # npm trusts this workflow by its identity, so there is no token to keep.

jobs:
  release:
    # Off until the repository variable says that the @engine scope is ours to publish to.
    if: vars.PUBLISH_TO_NPM == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: pnpm/action-setup@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 'lts/*'
      - run: pnpm install --frozen-lockfile
      # npm checks that each package names the repository that publishes it.
      - run: pnpm --filter './packages/*' exec npm pkg set "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - uses: changesets/action@v1
        with:
          publish: pnpm release
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
